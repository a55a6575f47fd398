//! Settings, tokens and sign-in.

#![cfg(test)]
