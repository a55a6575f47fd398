//! What each setting may hold, wherever it comes from.

use laneway_foi::Key;
use laneway_runtime::http::Url;

const MAX_LINE: usize = 500;
const MAX_PARAGRAPH: usize = 4000;

/// The value as it is kept, or `None` for a blank one. An error never quotes the value.
pub fn tidy(key: Key, given: &str) -> Result<Option<String>, String> {
    let text = given.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    let is_paragraph = key == Key::PaymentInstructions;
    let most = if is_paragraph { MAX_PARAGRAPH } else { MAX_LINE };
    if text.chars().nth(most).is_some() {
        return Err(format!("Use {most} characters at most."));
    }
    if text.chars().any(|letter| letter.is_control() && !(is_paragraph && letter.is_whitespace())) {
        return Err("Take out the line break or control character.".into());
    }
    Ok(Some(match key {
        _ if text.is_empty() => return Ok(None),
        Key::PaymentInstructions => text.replace("\r\n", "\n"),
        // Laneway adds it, as the FOI deployment does.
        Key::KeycloakUrl => base_address(text)?.trim_end_matches("/auth").into(),
        Key::RmaUrl | Key::FormioUrl | Key::WebUrl | Key::FormsflowApiUrl => base_address(text)?,
        Key::PublicUrl if web_address(text)?.path() != "/" => return Err("Give the address without a path.".into()),
        Key::PublicUrl => base_address(text)?,
        // Its `{file}` and `{amount}` must stay as they were typed.
        Key::PaymentLink => web_address(text).map(|_| text)?.into(),
        Key::SmtpUrl => mail_server(text)?,
        Key::MailFrom if text.parse::<lettre::message::Mailbox>().is_err() => {
            return Err("Give an email address, such as foi@example.org or FOI Office <foi@example.org>.".into());
        }
        Key::KeycloakRealm if text.contains('/') || text.chars().all(|letter| letter == '.') => {
            return Err("Give the realm's name alone, such as foi.".into());
        }
        Key::ImapEnabled => match text.to_lowercase().as_str() {
            flag @ ("true" | "false") => flag.into(),
            _ => return Err("Give true or false.".into()),
        },
        _ => text.into(),
    }))
}

fn address(text: &str, schemes: [&str; 2]) -> Result<Url, String> {
    let url = Url::parse(text).ok().filter(|_| text.contains("://") && !text.contains(char::is_whitespace));
    let url = url.filter(|url| schemes.contains(&url.scheme()) && url.host_str().is_some_and(|host| !host.is_empty()));
    let url = url.ok_or_else(|| format!("Give a whole address that starts with {}://.", schemes.join(":// or ")))?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err("Take the user name and password out of the address.".into());
    }
    Ok(url)
}

fn web_address(text: &str) -> Result<Url, String> {
    address(text, ["https", "http"])
}

/// An address that paths are added to.
fn base_address(text: &str) -> Result<String, String> {
    let url = web_address(text)?;
    if url.query().is_some() || url.fragment().is_some() {
        return Err("End the address before its ? or #.".into());
    }
    Ok(url.as_str().trim_end_matches('/').into())
}

fn mail_server(text: &str) -> Result<String, String> {
    let url = address(text, ["smtps", "smtp"])?;
    if !matches!(url.query(), None | Some("tls=required" | "tls=opportunistic")) || url.fragment().is_some() {
        return Err("Only ?tls=required or ?tls=opportunistic may follow the address.".into());
    }
    Ok(url.as_str().trim_end_matches('/').into())
}
