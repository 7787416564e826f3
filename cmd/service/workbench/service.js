// Asking the service.

import { byId } from "./dom.js";

let asking = null;

function askForToken() {
  asking ??= new Promise((resolve) => {
    const gate = byId("gate");
    gate.onclose = () => {
      sessionStorage.token = byId("token").value.replace(/[^!-~]/g, "");
      byId("token").value = "";
      byId("gate-title").textContent = "That was not its token";
      asking = null;
      resolve();
    };
    gate.showModal();
  });
  return asking;
}

// Options as pairs. An array repeats its option, and a flag has the value "".
export const pairsOf = (options) => Object.entries(options)
  .flatMap(([name, value]) => [value ?? []].flat().map((item) => [name, String(item)]));

// Gives the response, or throws an error whose message is the service's.
export async function ask(endpoint, scene, options = {}, headers = {}) {
  const path = scene ? `/${scene.split("/").map(encodeURIComponent).join("/")}` : "";
  const authorization = sessionStorage.token ? { Authorization: `Bearer ${sessionStorage.token}` } : {};
  const response = await fetch(`${endpoint}${path}?${new URLSearchParams(pairsOf(options))}`,
    { cache: "no-store", headers: { ...headers, ...authorization } })
    .catch(() => { throw new Error("The service does not answer."); });
  if (response.status === 401) {
    await askForToken();
    return ask(endpoint, scene, options, headers);
  }
  if (response.status >= 400) {
    throw new Error((await response.json()).error);
  }
  return response;
}

export const askJson = async (...question) => (await ask(...question)).json();
