//! Filling a store in bulk, and timing its lists.

use std::time::Instant;

use laneway_store::Store;
use laneway_test_support::{Client, Server};

/// Stops the server meanwhile.
pub fn run_sql(server: &mut Server, sql: &str) {
    server.kill();
    let (store, db) = Store::open(server.folder()).unwrap();
    for statement in sql.split(';').filter(|part| !part.trim().is_empty()) {
        db.execute(statement, []).unwrap();
    }
    drop((store, db));
    server.restart();
}

/// The median of five.
pub fn print_time(client: &Client, path: &str) {
    let total = client.get(path).expect(200)["total"].clone();
    let mut times = [(); 5].map(|()| {
        let started = Instant::now();
        client.request("GET", path).send().unwrap().bytes().unwrap();
        started.elapsed()
    });
    times.sort();
    println!("{:>5} ms {:>7} rows  {path}", times[2].as_millis(), total.to_string());
}
