//! The console when RMA holds the record.

use laneway_runtime::Runtime;

use crate::Foi;

#[derive(Default)]
pub struct Mirror;

impl Foi {
    /// Runs until it is dropped.
    pub async fn keep_mirror(self, _runtime: Runtime) {
        drop(self.mirror);
    }
}
