//! A stand-in for a Keycloak realm: it signs any claims, rotates its keys, and signs people in with PKCE.

use std::collections::HashMap;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};

use aws_lc_rs::digest::{SHA256, digest};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair};
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Json, Router};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use reqwest::Url;
use serde_json::{Value, json};

type Fields = HashMap<String, String>;

/// It grants a service token to anyone who asks, and stops when dropped.
pub struct Issuer {
    /// The value for `KEYCLOAK_URL`.
    pub url: String,
    realm: Arc<Mutex<RealmState>>,
    _serving: tokio::runtime::Runtime,
}

/// What a test may look at and change.
#[derive(Default)]
pub struct RealmState {
    /// Answers 503 to everything.
    pub is_down: bool,
    /// The claims of whoever signs in next. With none, sign-in is denied.
    pub at_keyboard: Option<Value>,
    /// The life of a signed-in person's access token.
    pub seconds: u64,
    /// Each live refresh token, with its person's claims. One is good only once.
    pub sessions: HashMap<String, Value>,
    /// The endpoints that were called, such as `certs`.
    pub calls: Vec<String>,
    /// Every token that the token endpoint gave out.
    pub issued: Vec<String>,
    issuer: String,
    /// The last one signs.
    keys: Vec<(String, EncodingKey)>,
    codes: HashMap<String, (Fields, Value)>,
    counter: u32,
}

impl Issuer {
    pub const CLIENT_SECRET: &str = "client-secret-for-tests";

    pub fn start() -> Self {
        let serving = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = serving.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let realm = RealmState { issuer: format!("{url}/auth/realms/foi"), seconds: 300, ..RealmState::default() };
        let realm = Arc::new(Mutex::new(realm));
        let routes = Router::new().route("/auth/realms/foi/protocol/openid-connect/{name}", axum::routing::any(serve));
        serving.spawn(axum::serve(listener, routes.with_state(Arc::clone(&realm))).into_future());
        let issuer = Self { url, realm, _serving: serving };
        issuer.rotate();
        issuer
    }

    /// Points a server at this realm.
    pub fn configure(&self, command: &mut Command) {
        command.env("KEYCLOAK_URL", &self.url).env("KEYCLOAK_URL_REALM", "foi");
        command.env("KEYCLOAK_CLIENTID", "forms-flow-bpm").env("KEYCLOAK_CLIENTSECRET", Self::CLIENT_SECRET);
    }

    pub fn state(&self) -> MutexGuard<'_, RealmState> {
        self.realm.lock().unwrap()
    }

    /// Signs with a new key from now on. The older ones stay listed.
    pub fn rotate(&self) {
        let pair = EcdsaKeyPair::generate_pkcs8(&ECDSA_P256_SHA256_FIXED_SIGNING, &SystemRandom::new()).unwrap();
        let mut realm = self.state();
        let id = realm.unique("key");
        realm.keys.push((id, EncodingKey::from_ec_der(pair.as_ref())));
    }

    pub fn withdraw_older_keys(&self) {
        let keys = &mut self.state().keys;
        keys.drain(..keys.len() - 1);
    }

    /// A five-minute access token. `claims` may replace `iss`, `exp` and `typ`, or remove one with null.
    pub fn sign(&self, claims: &Value) -> String {
        self.state().sign(claims, 300)
    }

    /// A token such as RMA sends.
    pub fn service_token(&self) -> String {
        self.sign(&Self::service())
    }

    /// As in `staff_token("ada.quill@idir", &["Intake Team"])`, whose holder is named `Quill, Ada`.
    pub fn staff_token(&self, id: &str, groups: &[&str]) -> String {
        self.sign(&Self::staff(id, groups))
    }

    pub fn service() -> Value {
        json!({
            "aud": ["camunda-rest-api", "account"],
            "azp": "foi-api",
            "client_id": "foi-api",
            "preferred_username": "service-account-foi-api",
        })
    }

    pub fn staff(id: &str, groups: &[&str]) -> Value {
        let mut names = id.split(['.', '@']).map(|name| name[..1].to_uppercase() + &name[1..]);
        json!({
            "aud": "account",
            "azp": "laneway",
            "sid": "a-session",
            "preferred_username": id,
            "given_name": names.next(),
            "family_name": names.next(),
            "groups": groups.iter().map(|group| format!("/{group}")).collect::<Vec<_>>(),
        })
    }
}

async fn serve(
    State(realm): State<Arc<Mutex<RealmState>>>,
    Path(name): Path<String>,
    uri: Uri,
    form: String,
) -> Response {
    let mut realm = realm.lock().unwrap();
    realm.calls.push(name.clone());
    let sent = Url::parse(&format!("form:?{}", uri.query().unwrap_or(&form))).unwrap();
    let fields: Fields = sent.query_pairs().into_owned().collect();
    let refusal = || (StatusCode::BAD_REQUEST, Json(json!({ "error": "invalid_grant" }))).into_response();
    match name.as_str() {
        _ if realm.is_down => StatusCode::SERVICE_UNAVAILABLE.into_response(),
        "certs" => Json(realm.listed_keys()).into_response(),
        "auth" if fields["client_id"] == "laneway" => Redirect::to(realm.authorize(fields).as_str()).into_response(),
        "token" => realm.grant(&fields).map_or_else(refusal, |tokens| Json(tokens).into_response()),
        "logout" if realm.sessions.remove(&fields["refresh_token"]).is_some() => StatusCode::NO_CONTENT.into_response(),
        _ => refusal(),
    }
}

impl RealmState {
    fn unique(&mut self, kind: &str) -> String {
        self.counter += 1;
        format!("{kind}-{}-of-the-stand-in", self.counter)
    }

    fn sign(&self, claims: &Value, seconds: u64) -> String {
        let mut all = json!({ "iss": self.issuer, "exp": get_current_timestamp() + seconds, "typ": "Bearer" });
        let fields = all.as_object_mut().unwrap();
        fields.extend(claims.as_object().unwrap().clone());
        fields.retain(|_, value| !value.is_null());
        let (id, key) = self.keys.last().unwrap();
        let mut header = Header::new(Algorithm::ES256);
        header.kid = Some(id.clone());
        jsonwebtoken::encode(&header, &all, key).unwrap()
    }

    fn listed_keys(&self) -> Value {
        let listed = self.keys.iter().map(|(id, key)| {
            let mut jwk = Jwk::from_encoding_key(key, Algorithm::ES256).unwrap();
            jwk.common.key_id = Some(id.clone());
            jwk
        });
        json!({ "keys": listed.collect::<Vec<_>>() })
    }

    fn authorize(&mut self, asked: Fields) -> Url {
        let mut back = Url::parse_with_params(&asked["redirect_uri"], [("state", &asked["state"])]).unwrap();
        if let Some(person) = self.at_keyboard.clone() {
            let code = self.unique("code");
            back.query_pairs_mut().append_pair("code", &code);
            self.codes.insert(code, (asked, person));
        } else {
            back.query_pairs_mut().append_pair("error", "access_denied");
        }
        back
    }

    fn grant(&mut self, form: &Fields) -> Option<Value> {
        let person = match form["grant_type"].as_str() {
            "authorization_code" => {
                let (asked, person) = self.codes.remove(&form["code"])?;
                let challenge = URL_SAFE_NO_PAD.encode(digest(&SHA256, form["code_verifier"].as_bytes()));
                let is_proved = asked["code_challenge_method"] == "S256" && asked["code_challenge"] == challenge;
                (is_proved && asked["redirect_uri"] == form["redirect_uri"]).then_some(person)?
            }
            "refresh_token" => self.sessions.remove(&form["refresh_token"])?,
            _ => {
                let token = self.sign(&Issuer::service(), 300);
                self.issued.push(token.clone());
                return Some(json!({ "access_token": token, "expires_in": 300 }));
            }
        };
        let (access, refresh) = (self.sign(&person, self.seconds), self.unique("refresh"));
        self.sessions.insert(refresh.clone(), person);
        self.issued.extend([access.clone(), refresh.clone()]);
        Some(json!({ "access_token": access, "expires_in": self.seconds, "refresh_token": refresh }))
    }
}
