//! Language tags, such as `pt-BR`.

/// A language tag in its usual spelling, or `None` if `name` is not one.
///
/// ```
/// # use njin_locale::language_tag;
/// assert_eq!(language_tag("pt_br").as_deref(), Some("pt-BR"));
/// assert_eq!(language_tag("english"), None);
/// ```
pub fn language_tag(name: &str) -> Option<String> {
    let mut parts = name.split(['-', '_']);
    let mut tag = parts.next()?.to_ascii_lowercase();
    if !(2..=3).contains(&tag.len()) || !tag.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    for part in parts {
        if !(2..=8).contains(&part.len()) || !part.bytes().all(|it| it.is_ascii_alphanumeric()) {
            return None;
        }
        let capitals = match part.len() {
            2 => 2,
            4 => 1,
            _ => 0,
        };
        tag.push('-');
        tag.push_str(&part[..capitals].to_ascii_uppercase());
        tag.push_str(&part[capitals..].to_ascii_lowercase());
    }
    Some(tag)
}

/// `tag`, then the same with ever fewer parts.
pub(crate) fn lineage(tag: &str) -> impl DoubleEndedIterator<Item = &str> {
    let cuts = tag.match_indices('-').map(|(at, _)| at).chain([tag.len()]);
    cuts.rev().map(|end| &tag[..end])
}

pub(crate) fn primary(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

/// The one of `known` that best suits a reader of `wanted`, which may be spelled as a system does.
pub(crate) fn best_match<'a>(wanted: &str, known: &[&'a str]) -> Option<&'a str> {
    // As in "en_US.UTF-8" and "de_DE@euro".
    let wanted = language_tag(wanted.trim().split(['.', '@']).next()?)?;
    let find = |tag: &str| known.iter().copied().find(|known| *known == tag);
    let akin = known
        .iter()
        .copied()
        .filter(|it| primary(it) == primary(&wanted));
    let same_script = |tag: &&str| is_traditional(tag) == is_traditional(&wanted);
    let found = lineage(&wanted).filter_map(find).find(same_script);
    (found.or_else(|| akin.clone().find(same_script))).or_else(|| akin.clone().next())
}

/// Systems name a region for Chinese, where a game names a script, or the other way round.
fn is_traditional(tag: &str) -> bool {
    let has = |names: &[&str]| tag.split('-').any(|part| names.contains(&part));
    primary(tag) == "zh" && !has(&["Hans"]) && has(&["Hant", "TW", "HK", "MO"])
}

pub(crate) fn is_right_to_left(tag: &str) -> bool {
    const LANGUAGES: [&str; 10] = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"];
    match tag.split('-').nth(1).filter(|part| part.len() == 4) {
        Some(script) => ["Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm"].contains(&script),
        None => LANGUAGES.contains(&primary(tag)),
    }
}
