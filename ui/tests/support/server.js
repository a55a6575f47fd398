import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';

const PROGRAM =
  process.env.LANEWAY_SERVER ?? path.join(import.meta.dirname, '../../../target/debug/laneway-server');

/** The real server on a free port, with its data in a temporary folder. */
export class Server {
  /** For other systems. `token` is the console's own, which changes at each start. */
  serviceToken = randomUUID();

  /** `environment` holds settings, by their names in the environment. */
  static async start({ options = [], environment = {} } = {}) {
    const server = new Server();
    server.folder = await mkdtemp(path.join(tmpdir(), 'laneway-console-'));
    server.options = options;
    server.environment = environment;
    await server.run();
    return server;
  }

  /** Starts the program; after `stop`, on the same address as before. */
  async run() {
    const listen = this.url ? new URL(this.url).host : '127.0.0.1:0';
    this.process = spawn(PROGRAM, ['serve', '--data-dir', this.folder, '--listen', listen, ...this.options], {
      env: { ...process.env, ...this.environment, LANEWAY_SERVICE_TOKEN: this.serviceToken },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    await once(this.process, 'spawn');
    for await (const line of createInterface(this.process.stdout)) {
      this.url = /listening on (\S+)/.exec(line)?.[1];
      if (!this.url) continue;
      this.process.stdout.resume();
      this.token = (await readFile(path.join(this.folder, 'console-link'), 'utf8'))
        .trim()
        .split('#token=')[1];
      return;
    }
    throw new Error(`${PROGRAM} ended before it was ready.`);
  }

  async stop() {
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async remove() {
    await this.stop();
    await rm(this.folder, { recursive: true });
  }

  /** Calls the server as a demo person, or else with every right, and throws if it refuses. */
  async call(method, route, body, person) {
    const token = route.startsWith('/engine-rest') ? this.serviceToken : this.token;
    const response = await fetch(this.url + route, {
      method,
      headers: {
        Authorization: `Bearer ${token}`,
        'Content-Type': 'application/json',
        ...(person && { 'Laneway-Act-As': person }),
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${route} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : null;
  }

  /** Makes a request at intake, and returns its case page. */
  async create(form = {}, person) {
    const usual = {
      requestType: 'general',
      category: 'Media',
      description: 'Ferry schedules',
      applicant: { lastName: 'Testerman' },
    };
    const { requestId } = await this.call('POST', '/api/requests', { ...usual, ...form }, person);
    return this.request(requestId);
  }

  request(id) {
    return this.call('GET', `/api/requests/${id}`);
  }

  /** Takes the action with this label on one of a request's files, and returns the case page afterwards. */
  async act(request, label, inputs = {}, fileIndex = 0) {
    const { files } = await this.request(request.id);
    const action = files[fileIndex].actions.find((each) => each.label === label);
    await this.call('POST', action.path, { ...action.preset, ...inputs });
    return this.request(request.id);
  }
}
