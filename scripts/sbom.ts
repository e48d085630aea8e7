import manifest from "../package.json" with { type: "json" };
import type { BundledPackage } from "./bundled-packages.ts";

/** A CycloneDX list of what is bundled. It has no time or serial number, so the same sources build the same file. */
export function sbomFor(packages: BundledPackage[]): string {
  const product = componentOf(manifest, "application");
  const components = packages.map((bundled) => componentOf(bundled, "library"));
  const sbom = {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    version: 1,
    metadata: { component: product },
    components,
    dependencies: [{ ref: product.purl, dependsOn: components.map(({ purl }) => purl) }],
  };
  return `${JSON.stringify(sbom, null, 2)}\n`;
}

function componentOf({ name, version, license }: Omit<BundledPackage, "folder">, type: "application" | "library") {
  const purl = `pkg:npm/${name.replace("@", "%40")}@${encodeURIComponent(version)}`;
  return { type, "bom-ref": purl, name, version, purl, licenses: [{ expression: license }] };
}
