//! Who is acting.

use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    pub id: SmolStr,
    pub name: SmolStr,
    pub groups: Vec<SmolStr>,
    /// Whether the actor may see and do everything, whatever their groups.
    pub all_rights: bool,
}

impl Actor {
    /// Laneway itself, as when a timer fires.
    pub const SYSTEM: Self = Self::with_all_rights("laneway", "Laneway");
    /// Another system that holds the service token.
    pub const SERVICE: Self = Self::with_all_rights("service", "Outside system");

    const fn with_all_rights(id: &'static str, name: &'static str) -> Self {
        Self { id: SmolStr::new_static(id), name: SmolStr::new_static(name), groups: Vec::new(), all_rights: true }
    }

    pub fn is_person(&self) -> bool {
        self.id != Self::SYSTEM.id && self.id != Self::SERVICE.id
    }
}
