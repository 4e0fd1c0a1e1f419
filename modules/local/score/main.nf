process SCORE {
    tag "${meta.id} ${shard.baseName}"
    label 'process_single'
    container "${task.ext.registry}/rnasift-score:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(shard), path(features, stageAs: 'features/*')
    stdin
    path models, stageAs: 'file_?'
    val code

    output:
    tuple val(meta), path("${shard.baseName}.scored.zip"), emit: scored

    script:
    """
    score_shard.py --cpus ${task.cpus} --shard ${shard} --features features --out ${shard.baseName}.scored.zip
    """

    stub:
    """
    touch ${shard.baseName}.scored.zip
    """
}
