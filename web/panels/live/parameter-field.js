/** The field for one of a controller's parameters, made from its metadata alone. */
import { describeParameter } from "../../../controllers/index.js";
import { numberField, selectField, switchField, textField } from "../forms.js";

/** @import { Parameter, SettingValue } from "../../../controllers/types.js" */

/**
 * A controller's message with its settings called what their fields are: "Samples" for `walkers`.
 * A key that is also a plain word counts only where it names a setting.
 * @param {string} message
 * @param {Record<string, Parameter>} parameters
 */
export function inFieldWords(message, parameters) {
  return message.replace(/\b\w*_\w+|\b\w+(?= must | \()|(?<=these )\w+/g, (key) =>
    Object.hasOwn(parameters, key) ? (parameters[key].label ?? key) : key,
  );
}

/**
 * @param {Parameter} parameter
 * @param {{ id: string, value: SettingValue, error?: string,
 *   onChange(value: SettingValue): void }} options
 */
export function parameterField(parameter, { value, onChange, ...options }) {
  const help = parameter.help ?? `Takes ${describeParameter(parameter)}.`;
  const field = { ...options, label: parameter.label, help, onChange };
  if (parameter.type === "boolean") {
    return switchField({ ...field, value: Boolean(value) });
  }
  if (parameter.type === "text" || parameter.type === "policy") {
    return textField({ ...field, value: String(value) });
  }
  if (parameter.type === "choice") {
    const { choices } = parameter;
    return selectField({
      ...field,
      value: String(value),
      options: choices.map((choice) => ({ ...choice, value: String(choice.value) })),
      onChange: (text) =>
        onChange(choices.find((each) => String(each.value) === text)?.value ?? text),
    });
  }
  const { min, max, type } = parameter;
  return numberField({ ...field, value: Number(value), min, max, integer: type === "integer" });
}
