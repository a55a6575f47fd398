//! The gateway, from outside.
