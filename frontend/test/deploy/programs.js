// nginx and Prometheus, run from the files in deploy/ with only their addresses and paths changed.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { HOST } from "../harness/chromium.js";
import { Redis, Server } from "../harness/servers.js";

const deployPath = (name) => fileURLToPath(new URL(`../../../deploy/${name}`, import.meta.url));

/** A file of deploy/, with each key of `changes` replaced by its value. */
export function shipped(name, changes = {}) {
  return Object.entries(changes).reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`deploy/${name} no longer has ${from}`);
    return text.replaceAll(from, to);
  }, readFileSync(deployPath(name), "utf8"));
}

function write(folder, name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

class Nginx extends Server {
  ready = Redis.prototype.ready; // the port accepts connections

  constructor(instances) {
    super();
    this.addresses = instances.map(({ port }) => `127.0.0.1:${port}`);
  }

  /** The package's own folders for temporary files may be missing, or root's. */
  get ownFolders() {
    return ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${this.folder}/${kind};`).join(" ");
  }

  commandLine() {
    const config = write(this.folder, "nginx.conf", this.configuration());
    return ["nginx", "-e", "stderr", "-p", this.folder, "-c", config, "-g", "daemon off; master_process off; pid nginx.pid;"];
  }
}

export class TlsProxy extends Nginx {
  get url() {
    return `https://${HOST}:${this.port}/race/`;
  }

  configuration() {
    const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${HOST}`];
    execFileSync("openssl", [...request, "-keyout", "privkey.pem", "-out", "fullchain.pem"], { cwd: this.folder, stdio: "pipe" });
    const site = shipped("nginx/sliderace.conf", {
      "server 127.0.0.1:8080 max_fails=0;": this.addresses.map((address) => `server ${address} max_fails=0;`).join(" "),
      "listen 80;": `listen unix:${this.folder}/http.sock;`,
      "listen 443": `listen 127.0.0.1:${this.port}`,
      "school.example": HOST,
      "/etc/ssl/sliderace": this.folder,
    });
    return `events {} http { access_log off; ${this.ownFolders}\n${site} }`;
  }
}

export class ComposeProxy extends Nginx {
  configuration() {
    return shipped("nginx/compose.conf", {
      "listen 8080": `listen 127.0.0.1:${this.port}`,
      "sliderace-1:8080": this.addresses[0],
      "sliderace-2:8080": this.addresses[1],
      "http {": `http { ${this.ownFolders}`,
    });
  }
}

export class Prometheus extends Server {
  constructor(instances) {
    super();
    this.instances = instances;
  }

  commandLine() {
    const config = shipped("prometheus/prometheus.yml", {
      "sliderace-1:9464": `127.0.0.1:${this.instances[0].port}`,
      "sliderace-2:9464": `127.0.0.1:${this.instances[1].port}`,
      "alerts.yml": deployPath("prometheus/alerts.yml"),
      "15s": "1s",
    });
    const file = write(this.folder, "prometheus.yml", config);
    return ["prometheus", `--config.file=${file}`, `--storage.tsdb.path=${this.folder}/data`, `--web.listen-address=127.0.0.1:${this.port}`];
  }

  ready() {
    return fetch(`${this.directUrl}-/ready`).then((response) => response.ok, () => false);
  }

  /** The value of each series that a query gives now, NaN apart. */
  async query(query) {
    const answer = await (await fetch(`${this.directUrl}api/v1/query?${new URLSearchParams({ query })}`)).json();
    if (answer.status !== "success") throw new Error(`${query}: ${answer.error}`);
    return answer.data.result.map(({ value }) => Number(value[1])).filter(Number.isFinite);
  }
}
