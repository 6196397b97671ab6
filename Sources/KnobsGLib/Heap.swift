import CGLib

package enum Heap {
  /// Spares the process a page fault for each 4 KiB of the memory that it is about to use.
  package static func expect(megabytes: Int) { knobs_grow_heap_in_huge_pages(megabytes << 20) }
}
