//! Fees, mail and scheduled jobs, against recording servers.

#![cfg(test)]
