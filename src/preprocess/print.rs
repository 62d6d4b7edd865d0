//! Preprocessed tokens as text that compiles to the same module.

use super::Preprocessed;
use crate::lex::{self, TokenFlags};
use crate::options::MatrixOrder;
use crate::source::Names;

pub(crate) fn print(preprocessed: &Preprocessed, names: &Names<'_>) -> String {
    let mut text = preprocessed.version.map(|version| format!("#language slang {version}\n")).unwrap_or_default();
    let mut orders = preprocessed.matrix_orders.iter().peekable();
    let mut previous = None;
    for (index, &token) in preprocessed.tokens.iter().enumerate() {
        while let Some((_, order)) = orders.next_if(|&&(first, _)| first <= index) {
            text.push_str(match order {
                Some(MatrixOrder::Row) => "\n#pragma pack_matrix(row_major)\n",
                Some(MatrixOrder::Column) => "\n#pragma pack_matrix(column_major)\n",
                None => "",
            });
        }
        if let Some(previous) = previous.replace(token) {
            if token.flags.contains(TokenFlags::STARTS_LINE) {
                text.push('\n');
            } else if token.flags.contains(TokenFlags::AFTER_SPACE) || lex::join(previous, token, names).is_some() {
                text.push(' ');
            }
        }
        text.push_str(token.spelling(names));
    }
    text + "\n"
}
