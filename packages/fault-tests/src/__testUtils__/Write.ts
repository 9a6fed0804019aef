/** A row of the table of writes. Each use of a row has a name of its own, for all that it makes. */
export interface Write {
  title: string;
  operation: string;
  /** How many requests that change the cluster it makes. */
  requests: number;
  /** Why it cannot be tried here, if so. */
  skip?: string;
  /** How a repeat is refused, if nothing is left for it to find. */
  gone?: RegExp;
  /** Sets up what it needs, and returns its input. */
  prepare(
    name: string,
    run: (operation: string, input: object) => Promise<unknown>,
  ): Promise<object>;
  /** Asserts that the cluster has just what one undisturbed run makes. */
  verify(name: string): Promise<void>;
  cleanUp(name: string): Promise<unknown>;
}
