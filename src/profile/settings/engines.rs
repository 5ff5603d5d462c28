//! The `[engines]` tables: the options that are set on each UCI engine.

use std::collections::BTreeMap;

use arbiter::bot::uci::{Options, Program};
use toml_edit::{DocumentMut, Item, Table, Value};

use super::value::SettingError;

/// By [`Program::key`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Engines(BTreeMap<String, Options>);

impl Engines {
    pub fn options(&self, program: &Program) -> Options {
        self.0.get(&program.key()).cloned().unwrap_or_default()
    }

    pub fn set(&mut self, program: &Program, options: Options) {
        self.0.insert(program.key(), options);
        self.0.retain(|_, options| *options != Options::default());
    }

    pub(super) fn read(item: &Item) -> Result<Engines, SettingError> {
        let mut engines = Engines::default();
        for (engine, table) in item.as_table_like().ok_or(SettingError::EnginesNotTables)?.iter() {
            let options = engines.0.entry(engine.to_lowercase()).or_default();
            for (name, value) in table.as_table_like().ok_or(SettingError::EnginesNotTables)?.iter()
            {
                let number = value.as_integer().map(|it| it.to_string());
                let text = value
                    .as_str()
                    .map(str::to_owned)
                    .or(number)
                    .or(value.as_bool().map(|it| it.to_string()));
                options.set(
                    name,
                    &text.ok_or_else(|| SettingError::NotAnOption { name: name.into() })?,
                );
            }
        }
        engines.0.retain(|_, options| *options != Options::default());
        Ok(engines)
    }

    /// Writes the options that differ from the file's.
    pub(super) fn write(&self, old: &Engines, document: &mut DocumentMut) {
        let none = Options::default();
        for engine in self.0.keys().chain(old.0.keys()) {
            let [before, now] = [old, self].map(|it| it.0.get(engine).unwrap_or(&none));
            if before == now {
                continue;
            }
            let mut parent = Table::new();
            parent.set_implicit(true);
            let tables = document.entry("engines").or_insert(Item::Table(parent));
            let spelled = tables.as_table_like().and_then(|it| {
                it.iter().map(|(key, _)| key).find(|key| key.eq_ignore_ascii_case(engine))
            });
            let spelled = spelled.unwrap_or(engine).to_owned();
            let Some(table) = tables[&spelled].or_insert(toml_edit::table()).as_table_like_mut()
            else {
                continue;
            };
            for (name, _) in before.iter().filter(|(name, _)| now.get(name).is_none()) {
                table.remove(name);
            }
            for (name, value) in now.iter().filter(|(name, value)| before.get(name) != Some(value))
            {
                table.insert(name, Item::Value(typed(value)));
            }
        }
    }
}

fn typed(value: &str) -> Value {
    let number = value.parse::<i64>().ok().filter(|it| it.to_string() == value).map(Value::from);
    number.or(value.parse::<bool>().ok().map(Value::from)).unwrap_or_else(|| value.into())
}
