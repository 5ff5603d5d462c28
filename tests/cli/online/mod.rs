//! Playing people and fetching games, against servers that the tests start on loopback.

mod conversation;
mod server;
mod stand_in;

#[cfg(target_os = "linux")]
mod connection;
mod download;
mod fair_play;
mod fetch;
mod lichess;
mod limits;
mod local_network;
mod login;
mod offers;
mod reading;
mod second_opinion;
