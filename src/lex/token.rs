//! Tokens as the preprocessor sees them: every keyword is still a word.

use super::scan;
use crate::source::{Names, Span, Symbol};
use logos::Logos;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub span: Span,
    /// The spelling of anything but a punctuator.
    pub symbol: Symbol,
    pub kind: TokenKind,
    pub flags: TokenFlags,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct TokenFlags: u8 {
        const STARTS_LINE = 1;
        const AFTER_SPACE = 2;
        /// A macro's name that was met inside its own expansion, and so stays a name for good.
        const NEVER_EXPANDS = 4;
    }
}

impl Token {
    pub fn new(kind: TokenKind, symbol: Symbol, span: Span) -> Self {
        Token { span, symbol, kind, flags: TokenFlags::empty() }
    }

    pub fn spelling<'a>(self, names: &Names<'a>) -> &'a str {
        self.kind.punctuation().unwrap_or_else(|| names.get(self.symbol).as_str())
    }
}

macro_rules! token_kinds {
    ($($name:ident $text:tt)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
        #[logos(skip r"[ \t\x0b\x0c\x00\x1a]+")]
        pub(crate) enum TokenKind {
            #[regex(r"[a-zA-Z_\u{c0}-\u{fefe}]", scan::word)]
            Word,
            #[regex(r"\.?[0-9]", scan::number)]
            Number,
            #[regex(r#""([^"\\\n]|\\[^\n]|\\\n)*""#)]
            #[regex(r#"R"[a-zA-Z0-9_]*\("#, scan::raw_string)]
            String,
            #[regex(r"'([^'\\\n]|\\[^\n])+'")]
            Character,
            /// What no rule matches. It is an error only if it reaches the parser.
            Invalid,

            /// With the indentation, blank lines and `//` comments that follow it.
            #[token("\n", scan::empty_lines)]
            Newline,
            #[regex(r"\\[ \t]*\n")]
            Splice,
            #[token("//", scan::line_comment)]
            #[token("/*", scan::block_comment)]
            Comment,

            /// In a macro's body; the symbol is the parameter's number.
            Parameter,
            /// Follows the replacement of the macro that its symbol names.
            EndOfMacro,
            /// Follows tokens that are expanded on their own.
            Boundary,

            $(#[token($text)] $name,)*
        }

        impl TokenKind {
            pub(super) const PUNCTUATORS: &[(TokenKind, &str)] = &[$((TokenKind::$name, $text),)*];

            pub fn punctuation(self) -> Option<&'static str> {
                match self {
                    $(TokenKind::$name => Some($text),)*
                    _ => None,
                }
            }
        }
    };
}

token_kinds! {
    OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
    Semicolon ";" Comma "," Colon ":" Scope "::" Dot "." Ellipsis "..." Arrow "->" FatArrow "=>"
    Question "?" Coalesce "??" Hash "#" Paste "##" Dollar "$" DoubleDollar "$$"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Ampersand "&" Pipe "|" Caret "^" Tilde "~" Bang "!"
    ShiftLeft "<<" ShiftRight ">>" And "&&" Or "||" Increment "++" Decrement "--"
    Less "<" LessEqual "<=" Greater ">" GreaterEqual ">=" Equal "==" NotEqual "!="
    Assign "=" PlusAssign "+=" MinusAssign "-=" StarAssign "*=" SlashAssign "/=" PercentAssign "%="
    AmpersandAssign "&=" PipeAssign "|=" CaretAssign "^=" ShiftLeftAssign "<<=" ShiftRightAssign ">>="
}
