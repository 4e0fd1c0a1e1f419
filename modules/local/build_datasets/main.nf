process BUILD_DATASETS {
    tag "${meta.id}"
    label 'process_high'
    container "${task.ext.registry}/rnasift-train:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(files, stageAs: 'file_?')
    stdin
    val code

    output:
    tuple val(meta), path('shard-*.zip'), emit: shards, optional: true
    tuple val(meta), path("${meta.id}.features.npz"), emit: feature_file, optional: true
    path 'refusal.txt', emit: refusal, optional: true

    script:
    """
    build_datasets.py --cpus ${task.cpus} --family ${meta.id} --outdir .
    """

    stub:
    """
    touch shard-00000.zip ${meta.id}.features.npz
    """
}
