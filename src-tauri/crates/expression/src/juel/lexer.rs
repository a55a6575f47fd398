//! Splits the inside of one `${…}` into tokens.

use smol_str::SmolStr;

use super::{Fault, fault};
use crate::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Literal(Value),
    Name(SmolStr),
    /// Operators that have a word form, such as `and`, arrive in their symbol form.
    Symbol(&'static str),
}

const SYMBOLS: [&str; 23] = [
    "==", "!=", "<=", ">=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "%", "?", ":", ".", ",", "(", ")", "[", "]",
    "}",
];

/// Reads up to the closing brace, and returns the text after it.
pub fn tokens(mut rest: &str) -> Result<(Vec<Token>, &str), Fault> {
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start();
        let Some(first) = rest.chars().next() else { return fault("the closing '}' is missing") };
        let starts_fraction = first == '.' && rest[1..].starts_with(|next: char| next.is_ascii_digit());
        let (token, length) = if first.is_ascii_digit() || starts_fraction {
            number(rest)?
        } else if first == '\'' || first == '"' {
            string(rest, first)?
        } else if is_name_part(first) {
            word(rest)
        } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            (Token::Symbol(symbol), symbol.len())
        } else {
            return fault(format!("'{first}' is not expected here"));
        };
        rest = &rest[length..];
        if token == Token::Symbol("}") {
            return Ok((tokens, rest));
        }
        tokens.push(token);
    }
}

fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn word(rest: &str) -> (Token, usize) {
    let length = rest.find(|character| !is_name_part(character)).unwrap_or(rest.len());
    let token = match &rest[..length] {
        "true" => Token::Literal(true.into()),
        "false" => Token::Literal(false.into()),
        "null" => Token::Literal(Value::NULL),
        "and" => Token::Symbol("&&"),
        "or" => Token::Symbol("||"),
        "not" => Token::Symbol("!"),
        "eq" => Token::Symbol("=="),
        "ne" => Token::Symbol("!="),
        "lt" => Token::Symbol("<"),
        "gt" => Token::Symbol(">"),
        "le" => Token::Symbol("<="),
        "ge" => Token::Symbol(">="),
        "div" => Token::Symbol("/"),
        "mod" => Token::Symbol("%"),
        "empty" => Token::Symbol("empty"),
        name => Token::Name(name.into()),
    };
    (token, length)
}

fn number(rest: &str) -> Result<(Token, usize), Fault> {
    let mut previous = ' ';
    let ends = |character: char| {
        let signs_exponent = matches!((previous, character), ('e' | 'E', '+' | '-'));
        previous = character;
        !(character.is_ascii_digit() || matches!(character, '.' | 'e' | 'E') || signs_exponent)
    };
    let text = &rest[..rest.find(ends).unwrap_or(rest.len())];
    let value = if text.bytes().all(|byte| byte.is_ascii_digit()) {
        text.parse().map(Value::Long).ok()
    } else {
        text.parse().map(Value::Double).ok()
    };
    value.map_or_else(|| fault(format!("'{text}' is not a number")), |value| Ok((Token::Literal(value), text.len())))
}

fn string(rest: &str, quote: char) -> Result<(Token, usize), Fault> {
    let mut text = String::new();
    let mut characters = rest.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => match characters.next() {
                Some((_, escaped @ ('\\' | '\'' | '"'))) => text.push(escaped),
                _ => return fault("a backslash in a string may only stand before a quote or a backslash"),
            },
            _ if character == quote => return Ok((Token::Literal(text.into()), at + 1)),
            _ => text.push(character),
        }
    }
    fault("a string has no closing quote")
}
