import { Component } from "react";
import { Markdown } from "../../ui/Markdown";
import styles from "./Transcript.module.css";

/** Markdown, or the plain text if it is nested too deeply to render. One such text must not take the page with it. */
export class Prose extends Component<{ text: string }, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  render() {
    return this.state.failed ? <p className={styles.plain}>{this.props.text}</p> : <Markdown text={this.props.text} />;
  }
}
