// profiles: lib_6_8 lib_6_9
struct [NodeTrackRWInputSharing] Launch { uint2 grid : SV_DispatchGrid; uint hits[4]; };
struct Item { half3 place; uint64_t key; };

[Shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(4, 4, 1)] [NumThreads(8, 1, 1)] [WaveSize(8, 32, 16)]
void spread(globallycoherent RWDispatchNodeInputRecord<Launch> input, uint id : SV_GroupIndex,
            [MaxRecords(8)] [NodeID("gather", 1)] [UnboundedSparseNodes] NodeOutputArray<Item> items,
            [MaxRecordsSharedWith(items)] EmptyNodeOutput done) {
    InterlockedAdd(input.Get().hits[id & 3], 1);
    Barrier(input, DEVICE_SCOPE | GROUP_SYNC);
    if (input.FinishedCrossGroupSharing()) done.GroupIncrementOutputCount(1);
    ThreadNodeOutputRecords<Item> records = items[id].GetThreadNodeOutputRecords(items[id].IsValid());
    records.Get().place = id;
    records.OutputComplete();
}

[Shader("node")] [NodeLaunch("coalescing")] [NodeID("gather", 1)] [NumThreads(4, 1, 1)]
void gather([MaxRecords(4)] GroupNodeInputRecords<Item> input) {
    RWBuffer<uint> keys = ResourceDescriptorHeap[input.Count()];
    keys[0] = uint(input[1].key);
}
