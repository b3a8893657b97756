//! The WebAssembly binding. Only plain data crosses it, and any work that may take long is a `Job`.

mod data;
mod functions;
mod job;
mod open;
mod plain;
mod run;
