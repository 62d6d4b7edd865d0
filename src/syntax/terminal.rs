//! What the grammar sees of a token.

use crate::lex::TokenKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terminal {
    Name,
    /// The name in `using name [[attribute]] = …`.
    AttributedName,
    Number,
    Bool,
    String,

    OpenParen,
    /// Opens the parameters of a lambda.
    OpenLambda,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    /// Closes a struct or an enum that declarators follow.
    CloseBeforeDeclarator,
    OpenAngle,
    CloseAngle,
    Semicolon,
    Comma,
    Colon,
    Scope,
    Dot,
    Arrow,
    FatArrow,
    Question,
    Assign,
    CompoundAssign,
    Sign,
    Star,
    PointerStar,
    Ampersand,
    Equal,
    /// Any other binary operator, `is` and `as` too.
    Infix,
    /// `!`, `~`, `try`, or a `++` that an operand follows.
    Prefix,
    /// `no_diff`, `each` or `expand`, which may stand before a type too.
    PrefixWord,
    /// `++` or `--`.
    Step,

    Dollar,
    DoubleDollar,
    AsmPercent,
    AsmPipe,

    Modifier,
    /// A modifier with arguments, such as `layout(…)`.
    CallModifier,
    /// The `const` in `float const` or after a method's parameters.
    TrailingModifier,

    Asm,
    AssociatedType,
    Break,
    Buffer,
    Case,
    Catch,
    Continue,
    Default,
    Defer,
    Discard,
    Do,
    Else,
    Enum,
    Extension,
    For,
    Func,
    FunctionType,
    If,
    Init,
    IntrinsicAsm,
    Let,
    Link,
    Namespace,
    Operator,
    Property,
    Record,
    Return,
    StaticSwitch,
    Subscript,
    Switch,
    Template,
    Throw,
    Throws,
    TypeAlias,
    Typedef,
    TypeOf,
    Using,
    Where,
    While,

    /// Opens a function's body that is parsed apart, and stands for all of it elsewhere.
    OpenBodyApart,
    /// The name of a `typedef` that lacks its `;`. The grammar sees both.
    NameAndSemicolon,
    /// A `>>` that the grammar sees as two `CloseAngle`s.
    CloseTwoAngles,
    /// In no rule of the grammar.
    Invalid,
    /// Never shown to the grammar.
    Skipped,
    /// Stands before the first token and after the last.
    Edge,
}

impl Terminal {
    /// The terminal of a token, before its neighbours are considered.
    pub fn of(kind: TokenKind) -> Self {
        use TokenKind::*;
        match kind {
            Word => Self::Name,
            Number | Character => Self::Number,
            String => Self::String,
            OpenParen => Self::OpenParen,
            CloseParen => Self::CloseParen,
            OpenBracket => Self::OpenBracket,
            CloseBracket => Self::CloseBracket,
            OpenBrace => Self::OpenBrace,
            CloseBrace => Self::CloseBrace,
            Semicolon => Self::Semicolon,
            Comma => Self::Comma,
            Colon => Self::Colon,
            Scope => Self::Scope,
            Dot => Self::Dot,
            Arrow => Self::Arrow,
            FatArrow => Self::FatArrow,
            Question => Self::Question,
            Dollar => Self::Dollar,
            DoubleDollar => Self::DoubleDollar,
            Plus | Minus => Self::Sign,
            Star => Self::Star,
            Ampersand => Self::Ampersand,
            Tilde | Bang => Self::Prefix,
            Increment | Decrement => Self::Step,
            Equal => Self::Equal,
            Assign => Self::Assign,
            Slash | Percent | Pipe | Caret | ShiftLeft | ShiftRight | And | Or | Coalesce | Less | LessEqual
            | Greater | GreaterEqual | NotEqual => Self::Infix,
            PlusAssign | MinusAssign | StarAssign | SlashAssign | PercentAssign | AmpersandAssign | PipeAssign
            | CaretAssign | ShiftLeftAssign | ShiftRightAssign => Self::CompoundAssign,
            Ellipsis | Hash | Paste | Invalid | Newline | Splice | Comment | Parameter | EndOfMacro | Boundary => {
                Self::Invalid
            }
        }
    }

    /// Whether the grammar always sees it as it is.
    pub fn is_regular(self) -> bool {
        (self as u8) < Self::OpenBodyApart as u8
    }

    pub fn is_access(self) -> bool {
        matches!(self, Self::Dot | Self::Scope | Self::Arrow)
    }

    pub fn starts_operand(self) -> bool {
        use Terminal::*;
        matches!(
            self,
            Name | Number | Bool | String | OpenParen | OpenLambda | Scope | Sign | Star | Ampersand | Prefix | Step
        )
    }
}
