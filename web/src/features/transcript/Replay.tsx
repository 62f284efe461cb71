import styles from "./Transcript.module.css";

/** Stands in for a transcript while its past arrives. It appears only after a moment. */
export function Replay({ seq, of }: { seq: number; of: number }) {
  return (
    <label className={styles.replay}>
      Loading the transcript
      <progress value={seq} max={of} />
    </label>
  );
}
