//! Changing the settings.

use arbiter::bot::uci::Program;

use super::App;
use crate::{
    profile::settings::Settings,
    ui::{
        dialog::{Dialog, SettingsForm},
        message::Effect,
    },
};

impl App {
    pub(super) fn open_settings(&mut self, engines: &[Program]) {
        self.dialogs
            .push(Dialog::Settings(Box::new(SettingsForm::new(&self.preferences, engines))));
    }

    pub(super) fn save_settings(&mut self, settings: Settings) {
        self.preferences.settings = settings.clone();
        self.effects.push(Effect::SaveSettings(settings));
    }

    /// Draws with the choices of the settings dialog while it is open, and else with those saved.
    pub(super) fn preview_settings(&mut self) {
        let wanted = match self.dialogs.last() {
            Some(Dialog::Settings(form)) => form.settings(),
            _ => self.preferences.settings.clone(),
        };
        if wanted != self.shown_settings {
            let mut preview = self.preferences.clone();
            preview.settings = wanted.clone();
            (self.look, self.shown_settings) = (preview.look(), wanted);
        }
    }
}
