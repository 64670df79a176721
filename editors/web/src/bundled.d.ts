// What scripts/bundle.mjs puts into the script.

declare const WORKER_SOURCE: string;

declare module "*.go9" {
  const text: string;
  export default text;
}

declare module "*.gomoku" {
  const text: string;
  export default text;
}
