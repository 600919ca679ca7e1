import { byId } from "../shared/dom.js";

const healthy = await fetch("/actuator/health/readiness").then(
  (response) => response.ok,
  () => false,
);
const health = byId("health", HTMLElement);
health.className = healthy ? "good" : "bad";
health.textContent = healthy ? "This one is ready." : "This one is not ready; see its log.";
