//! Which key does what.

use super::{Action, InHelp, Scope, Spec, entries};
use crate::ui::input::key::Key;

#[derive(Debug, Clone)]
pub struct Keymap {
    keys: Vec<(Key, Action)>,
}

fn default_keys(spec: &Spec) -> impl Iterator<Item = Key> {
    spec.keys.split_whitespace().map(|key| key.parse().expect("a key's name"))
}

/// The commands whose keys the settings can change.
pub fn rebindable() -> impl Iterator<Item = &'static Spec> {
    entries()
        .filter(|(it, spec)| !it.scope.has_fixed_keys() && !spec.keys.is_empty())
        .map(|it| it.1)
}

impl Default for Keymap {
    fn default() -> Keymap {
        let keys = rebindable().flat_map(|it| default_keys(it).map(|key| (key, it.action)));
        Keymap { keys: keys.collect() }
    }
}

impl Keymap {
    /// With any keys that take the place of others there.
    pub fn within(mut self, scope: Scope) -> Keymap {
        for (_, spec) in entries().filter(|(it, _)| it.scope == scope && scope.has_fixed_keys()) {
            self.rebind(spec.action, &Vec::from_iter(default_keys(spec)));
        }
        self
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        self.keys.iter().find(|(bound, _)| *bound == key).map(|&(_, action)| action)
    }

    /// Gives an action these keys in place of its own, taking them from any other action.
    pub fn rebind(&mut self, action: Action, keys: &[Key]) {
        self.keys.retain(|(key, bound)| *bound != action && !keys.contains(key));
        self.keys.extend(keys.iter().map(|&key| (key, action)));
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> + '_ {
        self.keys.iter().filter(move |(_, bound)| *bound == action).map(|&(key, _)| key)
    }

    /// The name of an action's first key. That of `Up` stands for all four cursor keys.
    pub fn label(&self, action: Action) -> String {
        self.labels(action).into_iter().next().unwrap_or_default()
    }

    /// The keys of an action's line in the help: the first of each, if several share the line.
    pub fn help_label(&self, action: Action) -> String {
        let later = entries().map(|it| it.1).skip_while(|it| it.action != action).skip(1);
        let sharing = later.take_while(|it| it.in_help == InHelp::Shared);
        let others: String = sharing.map(|it| format!(" {}", self.label(it.action))).collect();
        let own = self.labels(action).into_iter().take(if others.is_empty() { 2 } else { 1 });
        Vec::from_iter(own).join(" ") + &others
    }

    /// The names of all its keys.
    pub fn labels(&self, action: Action) -> Vec<String> {
        if action != Action::Up {
            return self.keys(action).map(|key| key.to_string()).collect();
        }
        let set = |nth: usize| {
            let names = Action::CURSOR.map(|way| Some(self.keys(way).nth(nth)?.to_string()));
            let names = names.into_iter().collect::<Option<Vec<String>>>()?.concat();
            Some(if names == "LeftDownUpRight" { "Arrows".to_owned() } else { names })
        };
        (0..).map_while(set).collect()
    }
}
