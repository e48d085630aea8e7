import type { Call } from "../../scripts/scratch-hub.ts";
import type { Prose } from "../prose.ts";

/** What an entry of the table has to make its input with. None of this is timed. */
export interface Scene {
  size: number;
  prose: Prose;
  /** Calls a tool where the timed call will go. Only a hub, or a tool for people, gives back an envelope; others, `text`. */
  call: Call;
  /** The same on the hub, as an agent. */
  asAgent: Call;
  /** 0, 1, 2 and so on, counted apart for each name and each record. */
  next(counter: string): number;
  /** A slug that no other call has had. */
  fresh(): string;
}

/** Each tool's arguments for one call that succeeds and does real work, however often it is asked. */
export type Inputs = Record<string, (scene: Scene) => object | Promise<object>>;

/** Gives `input` to `first`, and then to the timed tool, which typically undoes it. */
export const after =
  (first: string, input: Inputs[string]): Inputs[string] =>
  async (scene) => {
    const given = await input(scene);
    await scene.call(first, given);
    return given;
  };

export const nothing = () => ({});
export const query = ({ prose }: Scene) => ({ query: prose.words(3) });
