import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const ADA = { preferred_username: 'ada.quill@idir', given_name: 'Ada', family_name: 'Quill' };

/** A stand-in for Keycloak, at which Ada Quill is always signed in. Her tokens last two seconds. */
export async function startRealm() {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const realm = { groups: ['/Intake Team'], renews: true, issued: [], logouts: 0 };

  function token() {
    const claims = {
      ...ADA,
      iss: `${realm.url}/auth/realms/foi`,
      exp: Math.floor(Date.now() / 1000) + 60,
      azp: 'laneway',
      sid: 'a-session',
      groups: realm.groups,
    };
    const parts = [{ alg: 'ES256', kid: 'key' }, claims];
    const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
    const signature = sign('sha256', Buffer.from(signed), { key: privateKey, dsaEncoding: 'ieee-p1363' });
    return `${signed}.${signature.toString('base64url')}`;
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, realm.url);
    const form = new URLSearchParams(await text(request));
    const answer = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    switch (pathname.replace('/auth/realms/foi/protocol/openid-connect/', '')) {
      case 'certs':
        return answer(200, { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'key' }] });
      case 'auth': {
        const location = `${searchParams.get('redirect_uri')}?state=${searchParams.get('state')}&code=a-code`;
        return response.writeHead(302, { location }).end();
      }
      case 'token': {
        if (form.has('refresh_token') && !realm.renews) return answer(400, { error: 'invalid_grant' });
        const tokens = { access_token: token(), refresh_token: randomUUID() };
        realm.issued.push(...Object.values(tokens));
        return answer(200, { ...tokens, expires_in: 2 });
      }
      case 'logout':
        realm.logouts++;
        return response.writeHead(204).end();
      default:
        return answer(404, {});
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  realm.url = `http://127.0.0.1:${server.address().port}`;
  return realm;
}
