//! A small SMTP server on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Accept,
    /// Answers `RCPT` with this code.
    Refuse(u16),
    HangUpAtOnce,
    HangUpAfterData,
}

#[derive(Default)]
pub struct Heard {
    pub mood: Mood,
    pub commands: Vec<String>,
    pub mails: Vec<String>,
}

pub struct MailServer {
    pub url: String,
    pub heard: Arc<Mutex<Heard>>,
}

impl MailServer {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("smtp://{}", listener.local_addr().unwrap()), heard: Arc::default() };
        let heard = Arc::clone(&server.heard);
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| _ = converse(&stream, &heard)));
        server
    }

    pub fn set(&self, mood: Mood) {
        self.heard.lock().unwrap().mood = mood;
    }

    pub fn mails(&self) -> Vec<String> {
        self.heard.lock().unwrap().mails.clone()
    }
}

fn converse(mut stream: &TcpStream, heard: &Mutex<Heard>) -> Option<()> {
    let mood = Some(heard.lock().unwrap().mood).filter(|mood| *mood != Mood::HangUpAtOnce)?;
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    let mut say = |reply: &str| stream.write_all(format!("{reply}\r\n").as_bytes()).ok();
    say("220 mail.example.org")?;
    loop {
        let command = lines.next()?;
        heard.lock().unwrap().commands.push(command.clone());
        match (command.get(..4)?, mood) {
            ("EHLO", _) => say("250-mail.example.org\r\n250 AUTH PLAIN")?,
            ("AUTH", _) => say("235 Welcome")?,
            // As real servers do, it repeats the address.
            ("RCPT", Mood::Refuse(code)) => say(&format!("{code} No: {command}"))?,
            ("DATA", _) => {
                say("354 Go on")?;
                let mail: Vec<_> = lines.by_ref().take_while(|line| line != ".").collect();
                heard.lock().unwrap().mails.push(mail.join("\n"));
                (mood != Mood::HangUpAfterData).then(|| say("250 Queued"))??;
            }
            ("QUIT", _) => return say("221 Bye"),
            _ => say("250 OK")?,
        }
    }
}
