import { once } from 'node:events';
import { createServer } from 'node:http';

/** Stands in for Keycloak and RMA. While `isDown`, RMA drops every connection. */
export class Outside {
  isDown = false;
  /** The paths that RMA was told something at. */
  told = [];

  static async start() {
    const outside = new Outside();
    outside.server = createServer((request, response) => outside.answer(request, response));
    await once(outside.server.listen(0, '127.0.0.1').unref(), 'listening');
    const url = `http://127.0.0.1:${outside.server.address().port}`;
    outside.environment = {
      FOI_REQ_MANAGEMENT_API_URL: url,
      KEYCLOAK_URL: url,
      KEYCLOAK_URL_REALM: 'sample',
      KEYCLOAK_CLIENTID: 'laneway',
      KEYCLOAK_CLIENTSECRET: 'sample-secret',
    };
    return outside;
  }

  answer(request, response) {
    const reply = (status, body) =>
      response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
    if (request.url.endsWith('/token')) return reply(200, { access_token: 'sample-token', expires_in: 300 });
    if (this.isDown) return request.socket.destroy();
    if (request.method === 'GET') return reply(404, {});
    this.told.push(request.url);
    return reply(200, { status: true });
  }
}
