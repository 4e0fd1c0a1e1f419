process PREPARE {
    label 'process_medium'
    container "${task.ext.registry}/rnasift-prepare:${workflow.manifest.version}"
    conda "${moduleDir}/${needs_bedtools ? 'environment.tracks.yml' : 'environment.yml'}"

    input:
    stdin
    path files, stageAs: 'file_?'
    val needs_bedtools
    val code

    output:
    path 'shard-*.zip', emit: shards, optional: true
    path 'samples.json', emit: samples, optional: true
    path 'versions.json', emit: versions, optional: true
    path 'refusal.txt', emit: refusal, optional: true

    script:
    """
    prepare_shards.py --cpus ${task.cpus} --min-shards ${task.ext.local_cores ?: 1} --outdir .
    """

    stub:
    """
    touch shard-00000.zip samples.json
    echo '{}' > versions.json
    """
}
