export { Dag, type DagNode } from "./Dag";
export { Tree } from "./Tree";
