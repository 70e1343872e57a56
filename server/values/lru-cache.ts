/** A cache of the values that were used last. */
export class LruCache<K, V> {
  readonly #values = new Map<K, V>();

  constructor(readonly limit: number) {}

  get(key: K, make: () => V): V {
    const value = this.#values.get(key) ?? make();
    this.#values.delete(key);
    this.#values.set(key, value);
    if (this.#values.size > this.limit) this.forget(this.#values.keys().next().value as K);
    return value;
  }

  forget(key: K): void {
    this.#values.delete(key);
  }
}
