export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Starts each piece of work once those before it have ended, whether or not they failed. */
export function takeTurns(): InTurn {
  let previous: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = previous.then(work);
    previous = result.then(
      () => {},
      () => {},
    );
    return result;
  };
}
