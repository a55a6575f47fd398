//! Makes the gateway, and joins it to the journeys and the host around it.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use laneway_exchange::{Gateway, Settings, Surroundings};
use laneway_foi::{Foi, Key};
use laneway_journey::Journeys;

use super::{Secrets, first_segment};
use crate::{Options, StartError};

/// The first segments of paths that the API's description does not list.
const UNLISTED: [&str; 4] = ["assets", "camunda", "engine-rest", "health"];

struct Around {
    own_url: String,
    /// It holds the settings, the public address among them.
    foi: Foi,
    secrets: Secrets,
}

impl Surroundings for Around {
    fn url(&self) -> String {
        self.foi.settings().get(Key::PublicUrl).unwrap_or(&self.own_url).to_owned()
    }

    fn secret(&self, name: &str, origin: &str) -> BoxFuture<'static, Result<String, String>> {
        Box::pin(self.secrets.clone().get(name.to_owned(), origin.to_owned()))
    }
}

pub fn open(
    options: &Options,
    own_url: String,
    foi: &Foi,
    journeys: &Journeys,
) -> Result<(Gateway, Secrets), StartError> {
    let settings = Settings::from_environment().map_err(StartError::Setting)?;
    let root = first_segment(&settings.context_root);
    if !root.is_empty()
        && (UNLISTED.contains(&root) || crate::openapi().paths.paths.keys().any(|path| first_segment(path) == root))
    {
        return Err(StartError::Setting(format!(
            "LANEWAY_CONTEXT_ROOT cannot begin with /{root}, which Laneway uses."
        )));
    }
    let secrets = Secrets::new(options.folder());
    let around = Around { own_url, foi: foi.clone(), secrets: secrets.clone() };
    let gateway = Gateway::new(settings, options.folder(), options.demo, Arc::new(around), Arc::new(journeys.clone()));
    journeys.connect(Arc::new(gateway.clone()));
    Ok((gateway, secrets))
}
