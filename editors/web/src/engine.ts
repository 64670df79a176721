// The reader, the rules and the solver, compiled to WebAssembly. All that is asked here is quick: searches are not.

import initialize, { Session } from "../generated/engine";
import { fromBase64, unpack } from "./bytes";
import type { Requests } from "./protocol";

export class Engine {
  private readonly session = new Session();

  private constructor(readonly wasm: Uint8Array<ArrayBuffer>) {}

  static async start(packed: string): Promise<Engine> {
    const wasm = await unpack(fromBase64(packed), "gzip");
    await initialize({ module_or_path: wasm });
    return new Engine(wasm);
  }

  ask<Name extends keyof Requests>(name: Name, parameters: Requests[Name][0]): Requests[Name][1] {
    // Half a surrogate pair is no Rust string. Its replacement is one unit too, so all places stay.
    const whole = (_: string, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
    return JSON.parse(this.session.request(JSON.stringify({ [name]: parameters }, whole))) as Requests[Name][1];
  }
}
