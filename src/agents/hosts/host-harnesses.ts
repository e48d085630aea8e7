import type { Format, InstallScope } from "../harnesses/formats.ts";
import type { SetupContext } from "./host-setup.ts";

/** What a host takes of a team's harnesses. A manifest is checked against the lists, on the hub too. */
export interface HostHarnesses {
  /** All of its events, for a harness's own hooks. It passes over one that it does not know without a word. */
  hookEvents?: string[];
  /** The keys of a plugin's file that go into its settings. */
  pluginSections?: string[];
  loadPlaces(): Promise<HarnessPlaces>;
}

/** Where a harness of one of the host's `harnessFormats` goes. */
export type HarnessPlaces = (format: Format, at: InstallRoot, context: SetupContext) => HarnessPlace;

export interface InstallRoot {
  scope: InstallScope;
  /** The project's folder, or the user's home. */
  root: string;
}

export interface HarnessPlace {
  /** Takes the harness's files. */
  folder: string;
  /** What is written in place of a file, if the host cannot read it as it is. */
  convert?(file: HarnessFile): HarnessFile[];
  /** For a hook: the file that lists it, and the command line that runs one of its scripts. */
  hooks?: { file: string; commandFor(script: HarnessFile): string };
  /** For a plugin: the file that takes one of the `pluginSections`. */
  settingsFileFor?(section: string): string;
  /** What the person who installs it should know. */
  note?: string;
}

export interface HarnessFile {
  /** Where it is installed. */
  file: string;
  /** In the manifest. */
  path: string;
  content: string;
  executable: boolean;
}
