import { createStore } from "../../store";
import { Fold, type Step } from "./fold";

/** A fold that lives outside React, and publishes its rows once for each batch of steps. */
export function createLiveFold(after = 0, pruned = after > 0) {
  let fold = new Fold(after, pruned);
  const store = createStore(fold.read());
  return {
    store,
    add: (steps: Step[]) => {
      for (const step of steps) fold.add(step);
      store.set(fold.read());
    },
    /** Begins again after what retention has removed, if that reaches past the steps that it has. */
    skipTo: (prunedSeq: number) => {
      if (prunedSeq <= store.get().seq) return;
      fold = new Fold(prunedSeq);
      store.set(fold.read());
    },
  };
}

export type LiveFold = ReturnType<typeof createLiveFold>;
