//! Integrations, their exchanges, and the notifications that resume them.
