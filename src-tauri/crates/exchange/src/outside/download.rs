//! Fetching the files that a notification links to.

use std::path::Path;

use laneway_runtime::http;
use tokio::task::spawn_blocking;

use super::addresses::{self, FileLink};
use super::files::{Arriving, File, unstored};
use super::request::media_type_of;
use super::{Proof, client};
use crate::Gateway;
use crate::integration::Destination;

impl Gateway {
    /// Every link is checked before any is followed.
    pub(crate) fn file_links(
        &self,
        hrefs: &[String],
        destination: Option<&Destination>,
    ) -> Result<Vec<FileLink>, String> {
        let most = self.settings().file_links;
        if hrefs.len() as u64 > most {
            return Err(format!("The notification links to {} files, and the limit is {most}.", hrefs.len()));
        }
        let check = |(number, href): (usize, &String)| {
            addresses::of_file(href, destination).map_err(|why| format!("File link {number} is refused. {why}"))
        };
        (1..).zip(hrefs).map(check).collect()
    }

    pub(crate) async fn download(
        &self,
        links: &[FileLink],
        from: &Destination,
        folder: &Path,
    ) -> Result<Vec<File>, String> {
        let (mut files, mut room) = (Vec::new(), self.settings().all_files_bytes);
        for link in links {
            let proof = if link.is_at_destination { self.proof(from).await? } else { Proof::default() };
            let file = self.fetch(link, &proof, folder, room).await;
            let file = file.map_err(|why| format!("The file '{:.200}' was not downloaded. {why}", link.file_code))?;
            room -= file.size;
            files.push(file);
        }
        Ok(files)
    }

    /// Bytes are counted as they come out of decompression.
    async fn fetch(&self, link: &FileLink, proof: &Proof, folder: &Path, room: u64) -> Result<File, String> {
        let settings = self.settings();
        let broken = |error: http::Error| match error.is_timeout() {
            true => format!("It did not arrive within {} seconds.", settings.file_time.as_secs()),
            false => format!("The connection failed: {}.", http::root_cause(&error)),
        };
        let request = proof.add_to(client()?.get(link.url.clone())).timeout(settings.file_time);
        let mut response = request.send().await.map_err(broken)?;
        if response.status() != 200 {
            let note = if response.status().is_redirection() { ", and redirects are not followed" } else { "" };
            return Err(format!("The answer was {}{note}.", response.status()));
        }
        let mut file = Arriving::new(folder).map_err(unstored)?;
        while let Some(chunk) = response.chunk().await.map_err(broken)? {
            match file.size + chunk.len() as u64 {
                size if size > settings.file_bytes => {
                    return Err(format!("It has over {} bytes.", settings.file_bytes));
                }
                size if size > room => {
                    return Err(format!("The files have over {} bytes in all.", settings.all_files_bytes));
                }
                _ => {}
            }
            file =
                spawn_blocking(move || file.write(&chunk).map(|()| file)).await.map_err(unstored)?.map_err(unstored)?;
        }
        let (name, media_type) = (link.file_code.clone(), media_type_of(&response).to_owned());
        spawn_blocking(move || file.keep(&name, &media_type)).await.map_err(unstored)?.map_err(unstored)
    }
}
