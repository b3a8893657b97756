//! Decides the number of groups from the top of the merge tree.

use super::apart::FEW_COLUMNS;
use super::group::Contact;

/// `contacts` describes the joins of the groups that tested as apart, from the root of the tree downward.
///
/// In few columns, a ring or a stripe can test as several groups. If the tree first divides at wide gaps, and
/// the borders below those gaps are on the whole busy and dense, then only the gaps count.
pub fn count_groups(contacts: &[Contact], columns: usize) -> usize {
    let gaps = contacts.iter().take_while(|contact| is_gap(contact)).count();
    let are_pieces = columns <= FEW_COLUMNS && gaps > 0 && are_slight(&contacts[gaps..]);
    1 + if are_pieces { gaps } else { contacts.len() }
}

/// At a gap, there are hardly any links, or the rows lie twice as far apart as inside the groups.
fn is_gap(contact: &Contact) -> bool {
    contact.links <= 0.1 * contact.inner_links || contact.thinning > std::f64::consts::LN_2
}

fn are_slight(contacts: &[Contact]) -> bool {
    let sum = |value: fn(&Contact) -> f64| contacts.iter().map(value).sum::<f64>();
    let are_busy = sum(|contact| contact.links) > 0.5 * sum(|contact| contact.inner_links);
    are_busy && sum(|contact| contact.thinning) < 0.25 * contacts.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAP: Contact = Contact { links: 0.0, inner_links: 80.0, thinning: f64::INFINITY };
    const NECK: Contact = Contact { links: 20.0, inner_links: 80.0, thinning: 0.5 };
    const SLIGHT: Contact = Contact { links: 70.0, inner_links: 80.0, thinning: 0.1 };

    #[test]
    fn slight_borders_count_unless_they_lie_below_a_gap_in_few_columns() {
        assert_eq!(count_groups(&[], 2), 1);
        assert_eq!(count_groups(&[GAP, SLIGHT, SLIGHT], 2), 2);
        assert_eq!(count_groups(&[GAP, SLIGHT, SLIGHT], 8), 4);
        assert_eq!(count_groups(&[GAP, NECK, NECK], 2), 4);
        assert_eq!(count_groups(&[SLIGHT, SLIGHT], 2), 3);
    }
}
