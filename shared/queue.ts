/** Runs asynchronous jobs one after another, whether or not the earlier ones fail. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  run<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(job);
    this.last = result.then(
      () => {},
      () => {},
    );
    return result;
  }
}
