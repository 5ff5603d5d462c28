//! How a site is reached: certificates, proxies and timeouts.

use std::{env, sync::Arc, time::Duration};

use ureq::{
    Agent, Proxy,
    tls::{RootCerts, TlsConfig},
};

use super::error::{BadData, NetError, clause};
use crate::files::input::describe;

/// The system's resolver waits five seconds for each of up to three name servers.
const TO_RESOLVE: Duration = Duration::from_secs(16);
const TO_CONNECT: Duration = Duration::from_secs(4);
pub const TO_ANSWER: Duration = Duration::from_secs(8);
/// In the order in which ureq reads them.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/// The system's proxy. ureq alone would go around one whose address it cannot read.
pub fn proxy() -> Result<Option<Proxy>, NetError> {
    let set = |name| Some((name, env::var_os(name).filter(|it| !it.is_empty())?));
    match PROXY_VARIABLES.into_iter().find_map(set) {
        Some((name, value)) if Proxy::new(&value.to_string_lossy()).is_err() => {
            Err(NetError::BadProxy(name))
        }
        _ => Ok(Proxy::try_from_env()),
    }
}

/// `silence` limits each read of an answer, and `whole` all of them. A redirect never carries the token.
pub fn agent(
    user_agent: &str,
    proxy: Option<Proxy>,
    silence: Option<Duration>,
    whole: Option<Duration>,
) -> Agent {
    #[allow(deprecated, reason = "the other provider adds minutes of C to every build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider)
        .root_certs(RootCerts::PlatformVerifier);
    // A proxy's name is looked up, and it looks up the site's, as part of connecting.
    let to_connect = if proxy.is_some() { TO_RESOLVE + TO_CONNECT } else { TO_CONNECT };
    Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy)
        .user_agent(user_agent)
        .http_status_as_error(false)
        .max_redirects(3)
        .timeout_resolve(Some(TO_RESOLVE))
        .timeout_connect(Some(to_connect))
        .timeout_per_write(Some(TO_ANSWER))
        .timeout_recv_response(Some(TO_ANSWER))
        .timeout_per_read(silence)
        .timeout_recv_body(whole)
        .build()
        .new_agent()
}

pub fn failure(site: &'static str, error: ureq::Error) -> NetError {
    let why = match error {
        ureq::Error::Timeout(_) => "it does not answer".to_owned(),
        ureq::Error::HostNotFound => "its name is not found".to_owned(),
        ureq::Error::BodyExceedsLimit(_) => {
            return NetError::Unusable(site, BadData::LongAnswer);
        }
        ureq::Error::Rustls(error) => return NetError::Untrusted(site, clause(error)),
        ureq::Error::Io(error) => match error.get_ref().and_then(|it| it.downcast_ref()) {
            Some(error @ rustls::Error::InvalidCertificate(_)) => {
                return NetError::Untrusted(site, clause(error));
            }
            _ => clause(describe(&error)).to_lowercase(),
        },
        other => clause(other),
    };
    NetError::Unreachable(site, why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lookup_may_wait_for_the_second_name_server() {
        let two_servers = Some(Duration::from_secs(10));
        let timeouts = |proxy| agent("", proxy, None, None).config().timeouts();
        assert!(timeouts(None).resolve > two_servers);
        assert!(timeouts(Proxy::new("http://localhost").ok()).connect > two_servers);
    }
}
