import * as v from "valibot";
import { described, filledText, integer } from "../../core/tools/arguments.ts";
import { MAX_PATH_LENGTH } from "./paths.ts";

export const READS_DRIVE = { effect: "read", permission: "drive:read", scope: "drive" } as const;
export const WRITES_DRIVE = { effect: "write", permission: "drive:write", scope: "drive" } as const;

export const PATH = described(filledText(MAX_PATH_LENGTH), "From the top of the drive. Missing folders are made");
export const FILE = described(filledText(MAX_PATH_LENGTH), "A path, or an id");
export const VERSION = v.optional(described(integer(1, 2 ** 31 - 1), "An earlier version"));
export const BASE_VERSION = v.optional(
  described(integer(1), "The version that you changed. Needed to replace a file, and refused if it is not the newest"),
);
