//! Commands that a command leaves to run after it. They share its commit, but each fails alone.

use laneway_engine::Actor;

use crate::error::Result;
use crate::writer::Writer;
use crate::{Error, Tx};

type Otherwise = Box<dyn FnOnce(&mut Tx<'_>, Error) -> Result + Send>;

pub struct Afterwards {
    command: Box<dyn FnOnce(&mut Tx<'_>) -> Result + Send>,
    otherwise: Otherwise,
}

impl Tx<'_> {
    /// For a step that only the store's failure can stop. That loses the whole commit.
    pub fn afterwards(&mut self, command: impl FnOnce(&mut Tx<'_>) -> Result + Send + 'static) {
        self.afterwards_or(command, |_, error| Err(error));
    }

    /// If `command` fails, it is undone and `otherwise` runs in its place.
    pub fn afterwards_or(
        &mut self,
        command: impl FnOnce(&mut Tx<'_>) -> Result + Send + 'static,
        otherwise: impl FnOnce(&mut Tx<'_>, Error) -> Result + Send + 'static,
    ) {
        self.afterwards.push(Afterwards { command: Box::new(command), otherwise: Box::new(otherwise) });
    }
}

impl Writer {
    pub fn run_afterwards(&mut self) -> Result {
        while let Some(Afterwards { command, otherwise }) = self.memory.afterwards.pop_front() {
            let done = self.command(&Actor::SYSTEM, command);
            done.or_else(|error| self.command(&Actor::SYSTEM, |tx| otherwise(tx, error)))?;
            self.memory.chains.end_command();
        }
        Ok(())
    }
}
