process FEATURES {
    tag "${meta.id} ${shard.baseName} ${family}"
    label 'process_single'
    container "${task.ext.registry}/rnasift-score:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(shard), val(family), path(feature_file)
    stdin
    val code

    output:
    tuple val(meta), path("${shard.baseName}.${family}.zip"), emit: table

    script:
    """
    extract_features.py --cpus ${task.cpus} --family ${family} \\
        --shard ${shard} --feature-file ${feature_file} --out ${shard.baseName}.${family}.zip
    """

    stub:
    """
    touch ${shard.baseName}.${family}.zip
    """
}
