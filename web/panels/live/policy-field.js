/** The field of a setting that holds a policy file: its name and summary, and never its text. */
import { html, nothing } from "lit-html";
import { describePolicy } from "../../../controllers/policy-setting.js";
import { MOST_DOCUMENT_BYTES } from "../../../wasm/arguments.js";
import { decodeText } from "../../scene/document.js";
import { pickFile } from "../files.js";
import { button, field } from "../forms.js";

/**
 * The value of the setting for a file.
 * @param {File} file
 */
export async function readPolicyFile(file) {
  if (file.size > MOST_DOCUMENT_BYTES) {
    throw new Error(`${file.name} is over a policy's limit of ${MOST_DOCUMENT_BYTES >> 20} MiB.`);
  }
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (!describePolicy(text)) {
    throw new Error(`${file.name} is not a whole policy file. The Learn tab makes one.`);
  }
  return text;
}

/**
 * @param {import("../forms.js").Field & { value: unknown, required?: boolean, offer?: string,
 *   onChange(text: string): void, onError(error: unknown): void }} options `value` may be a list,
 *   in a sweep. `offer` is a policy that was used before, and can be taken again.
 */
export function policyField({ value, required, offer = "", onChange, onError, ...look }) {
  const texts = [value || []].flat();
  const names = texts.map((text) => describePolicy(text)?.name ?? String(text).slice(0, 60));
  const offered = texts.length === 0 && describePolicy(offer);
  const choose = async () => {
    const file = await pickFile([".json"]);
    await (file && readPolicyFile(file).then(onChange, onError));
  };
  const buttons = [
    button({ id: `${look.id}-choose`, label: "Choose a file…", onClick: choose }),
    offered
      ? button({
          id: `${look.id}-again`,
          label: `Use ${offered.name}`,
          onClick: () => onChange(offer),
        })
      : nothing,
    texts.length > 0 && !required
      ? button({ id: `${look.id}-remove`, label: "Remove", onClick: () => onChange("") })
      : nothing,
  ];
  return field(
    { ...look, help: describePolicy(value)?.summary ?? look.help },
    html`<output id=${look.id} class="policy-name">${names.join(", ") || "None"}</output>`,
    html`<div class="buttons policy-buttons">${buttons}</div>`,
  );
}
