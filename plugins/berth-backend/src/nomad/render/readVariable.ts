/**
 * The template action that writes one item of a Nomad variable, through `filters` if any.
 * Neither the path nor the key can end the action, as both are quoted.
 */
export function readVariable(path: string, key: string, ...filters: string[]) {
  // A key that is no identifier needs `index`, which error_on_missing_key does not cover.
  const missing = JSON.stringify(`${path} has no item ${key}`);
  const item = /^[A-Za-z_]\w*$/.test(key)
    ? `.${key}.Value`
    : `or (index . ${JSON.stringify(key)}).Value (sprig_fail ${missing})`;
  return `{{ with nomadVar ${JSON.stringify(path)} }}{{ ${[item, ...filters].join(' | ')} }}{{ end }}`;
}
