import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findBrowser } from "../../tools/setup/find-browser.js";

/** A profile that shows no first-run pages and looks up no host. */
const PREFERENCES = {
  "browser.shell.checkDefaultBrowser": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.policy.dataSubmissionEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
};

/** Shows `url` in headless Firefox until test `t` ends. Rejects if Firefox ends first. */
export async function showInFirefox(t, url) {
  const executable = findBrowser("firefox");
  const profile = mkdtempSync(join(tmpdir(), "fgc-firefox-"));
  const lines = Object.entries(PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const firefox = spawn(executable, ["--headless", "--no-remote", "--profile", profile, url], {
    env: { ...process.env, HOME: profile },
    stdio: "ignore",
  });
  const exit = once(firefox, "exit");
  t.after(async () => {
    firefox.kill();
    await exit;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  });
  throw new Error(`Firefox ended with status ${(await exit)[0]}.`);
}
