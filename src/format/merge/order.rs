//! Merges the order of a list's entries.

use std::collections::{HashMap, HashSet};

/// Two different reorderings of a list with more entries than this are a conflict. Combining them compares every
/// pair of entries.
const MOST_COMBINED: usize = 2000;

/// The order of all the entries that either side has, and whether the sides' orders contradict each other. Entries are
/// given by their numbers, in the order of the base, of ours and of theirs.
pub fn merge(lists: [&[usize]; 3]) -> (Vec<usize>, bool) {
    let sets = lists.map(|list| list.iter().copied().collect::<HashSet<_>>());
    let is_common = |entry: &usize| sets.iter().all(|set| set.contains(entry));
    let [base, ours, theirs] = lists.map(|list| list.iter().copied().filter(is_common).collect::<Vec<_>>());
    let combined = if ours == base {
        Some(theirs)
    } else if theirs == base || theirs == ours {
        Some(ours.clone())
    } else {
        combine([&base, &ours, &theirs])
    };
    let is_conflict = combined.is_none();

    // Each other entry follows the common entry that it follows on its own side.
    let mut followers = HashMap::<Option<usize>, Vec<usize>>::new();
    let mut placed = HashSet::new();
    for side in &lists[1..] {
        let mut last_common = None;
        for entry in *side {
            if is_common(entry) {
                last_common = Some(*entry);
            } else if placed.insert(*entry) {
                followers.entry(last_common).or_default().push(*entry);
            }
        }
    }
    let anchors = [None].into_iter().chain(combined.unwrap_or(ours).into_iter().map(Some));
    let order =
        anchors.flat_map(|anchor| anchor.into_iter().chain(followers.remove(&anchor).unwrap_or_default()));
    (order.collect(), is_conflict)
}

/// The order in which each pair of entries is swapped if either side swapped it, if there is such an order.
fn combine(lists: [&[usize]; 3]) -> Option<Vec<usize>> {
    let base = Some(lists[0]).filter(|base| base.len() <= MOST_COMBINED)?;
    let [ours, theirs] = [lists[1], lists[2]].map(|list| {
        let places: HashMap<usize, usize> = list.iter().copied().zip(0..).collect();
        base.iter().map(|entry| places[entry]).collect::<Vec<_>>()
    });
    let mut ranks = vec![0; base.len()];
    for second in 0..base.len() {
        for first in 0..second {
            let is_swapped = ours[first] > ours[second] || theirs[first] > theirs[second];
            ranks[if is_swapped { first } else { second }] += 1;
        }
    }
    let mut order = vec![None; base.len()];
    ranks.into_iter().zip(base).for_each(|(rank, entry)| order[rank] = Some(*entry));
    order.into_iter().collect()
}
