process PREPARE {
    tag "${meta.id}"
    label 'process_medium'
    // The only batch has the machine to itself, and reads ahead on a second CPU.
    cpus { meta.is_alone ? Math.min(2, task.ext.local_cores ?: 2) : 1 }
    container "${task.ext.registry}/rnasift-prepare:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(files, stageAs: 'file_?')
    stdin
    path index, stageAs: 'index'
    val code

    output:
    tuple val(meta), path('shard-*.zip'), emit: shards, optional: true
    tuple val(meta), path('samples.json'), emit: samples, optional: true
    path 'claims.json', emit: claims, optional: true
    path 'refusal.txt', emit: refusal, optional: true

    script:
    def min_shards = meta.is_alone && task.ext.local_cores ? task.ext.local_cores : 1
    """
    prepare_shards.py --cpus ${task.cpus} --index index --min-shards ${min_shards} --outdir .
    """

    stub:
    """
    touch shard-00000.zip samples.json
    echo '[]' > claims.json
    """
}
