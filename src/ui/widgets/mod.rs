//! Pieces of a panel or a dialog that know nothing of what they are part of.

pub mod file_names;
pub mod form;
pub mod frame;
pub mod hints;
pub mod line_field;
pub mod move_list;
pub mod selection;
pub mod text_area;
