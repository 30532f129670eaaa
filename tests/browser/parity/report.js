// Posts the hashes, or the failure, to the test's server: Firefox runs without a driver.
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
const post = (report) => fetch("./report", { method: "POST", body: JSON.stringify(report) });
worker.onmessage = ({ data }) => post(data);
worker.onerror = ({ message }) => post({ error: message ?? "the worker did not load" });
