/** A request cannot be planted here and now, as when no free record fits. Another is then drawn. */
export class NoRoom extends Error {}

/** Which request each record belongs to, so that requests never collide. */
export class Claims {
  readonly #owners = new Map<string, string>();

  ownerOf(id: string): string | undefined {
    return this.#owners.get(id);
  }

  take(owner: string, ids: readonly string[]): void {
    for (const id of ids) {
      if ((this.#owners.get(id) ?? owner) !== owner) throw new NoRoom(`Another request has claimed ${id}.`);
      this.#owners.set(id, owner);
    }
  }

  /** Frees all that was claimed once there were this many claims. */
  rollBack(size: number): void {
    for (const id of [...this.#owners.keys()].slice(size)) this.#owners.delete(id);
  }

  get size(): number {
    return this.#owners.size;
  }
}
