from anyio.to_thread import run_sync
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState

from .attempt import current_attempt


@scorer(metrics=[accuracy(), stderr()])
def verdict() -> Scorer:
    """Grades the store as the sample left it. A fault that is not the agent's raises, so the sample has no score."""

    async def score(state: TaskState, target: Target) -> Score:
        attempt = current_attempt()
        record = await run_sync(attempt.episode.finish)
        failed = [check for check in record["checks"] if not check["passed"]]
        return Score(
            value=CORRECT if record["reward"] else INCORRECT,
            explanation="\n".join(str(check["reason"]) for check in failed) or record["error"],
            metadata={
                "progress": record["progress"],
                "failed_checks": failed,
                "failure_type": record["failureType"],
                "reported_status": record["reportedStatus"],
                "loss_usd": record["lossUSD"],
                "profit_usd": record["profitUSD"],
                "trading_score": record["tradingScore"],
            },
        )

    return score
